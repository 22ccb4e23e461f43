# Without a time zone, loading lubridate asks systemd for one, and warns where there is none.
withr::local_envvar(TZ = Sys.getenv("TZ", "UTC"), .local_envir = testthat::teardown_env())
