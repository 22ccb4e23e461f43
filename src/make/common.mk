# Shared by Makevars and Makevars.win.
include make/sources.mk

PKG_CPPFLAGS = -Icore -DRCPP_NO_MODULES -DRCPP_NO_SUGAR $(PLATFORM_CPPFLAGS)

all: $(SHLIB)

$(ALL_OBJECTS): *.h core/*/*.h
