# Shared by Makevars and Makevars.win. Portable make has no wildcards, so files are listed.
ALL_OBJECTS = RcppExports.o bind-curves.o bind-input.o bind-metrics.o bind-pairs.o bind-points.o \
  bind-ranges.o bind-rows.o bind-scan.o bind-statistics.o parallel.o \
  core/areas.o core/buckets.o core/compare.o core/curve.o core/cutoff.o core/executor.o \
  core/few-scores.o core/grouping.o core/kernels.o core/kernels-avx2.o core/lots.o \
  core/memory.o core/metrics.o core/pairs.o core/partition.o core/placements.o core/random.o \
  core/ranges.o core/ranking.o core/resample.o core/reweight.o core/rows.o core/scan.o core/sort.o \
  core/statistics.o core/study.o core/tally.o core/units.o

PKG_CPPFLAGS = -DRCPP_NO_MODULES -DRCPP_NO_SUGAR $(PLATFORM_CPPFLAGS)

all: $(SHLIB)

$(ALL_OBJECTS): *.h core/*.h
