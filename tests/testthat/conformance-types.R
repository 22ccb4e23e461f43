# One property, run by conform(): in any role, a column of any type gives the answer of the same
# values in memory, or a refusal that names it.

# `value(k)` is what the type holds in R for k = 0 to 5, and `sql` makes the same from `k`, by
# engine. `arrow(k)` makes it for Arrow. The roles in `refused` must be refused, and those in
# `untried` have no counterpart in memory. Those in `fetched` work once the table is fetched. `keys`
# says whether groups are to come back as the same values.
column_type <- function(value, ..., arrow = NULL, refused = NULL, untried = NULL, fetched = NULL,
                        keys = TRUE) {
  list(value = value, sql = c(...), arrow = arrow, refused = refused, untried = untried,
       fetched = fetched, keys = keys)
}
on_servers <- function(sql) c(duckdb = sql, postgres = sql, spark = sql)
cast_to <- function(value, type) function(k) arrow::Array$create(value(k))$cast(type)
wide <- function(k) bit64::as.integer64(2)^60L + k
spelt <- function(k) c("a", "A", "b", "B", "a ", "\u00e9")[k + 1]
spelt_sql <- paste("CASE k", paste0("WHEN ", 0:5, " THEN '", spelt(0:5), "'", collapse = " "),
                   "END")
noon <- function(k) as.POSIXct("2024-01-01 12:00:00", tz = "UTC") + k
as_is <- function(type) replace(type, "arrow", list(type$value))
not_numbers <- c("score", "weights")

types <- list(
  small = column_type(identity, on_servers("CAST(k AS SMALLINT)"), sqlite = "k",
                      arrow = cast_to(identity, arrow::uint8())),
  long = as_is(column_type(
    function(k) bit64::as.integer64(5e9) + k, on_servers("k + 5000000000"),
    sqlite = "k + 5000000000"
  )),
  wide = as_is(column_type(
    wide, on_servers("k + 1152921504606846976"), sqlite = "k + 1152921504606846976",
    refused = "score", fetched = "score", untried = "weights"
  )),
  wider = column_type(
    function(k) ifelse(is.na(k), NA, paste0("10000000000000000000", k)),
    on_servers("CAST('100000000000000000000' AS DECIMAL(38, 0)) + k"),
    refused = "score", untried = "weights"
  ),
  single = column_type(function(k) k / 4, on_servers("CAST(k / 4.0 AS REAL)"),
                       arrow = cast_to(function(k) k / 4, arrow::float32())),
  close = as_is(column_type(
    function(k) 1 + k * 2^-52, on_servers("1 + k / POWER(2, 52)"),
    sqlite = "1 + k / 4503599627370496.0"
  )),
  money = column_type(function(k) k / 4, on_servers("CAST(k / 4.0 AS DECIMAL(9, 2))"),
                      arrow = cast_to(function(k) k / 4, arrow::decimal128(9, 2))),
  roomy = column_type(function(k) k / 4, on_servers("CAST(k / 4.0 AS DECIMAL(38, 20))")),
  fine = column_type(
    function(k) ifelse(is.na(k), NA, paste0("1.0000000000000000000", k + 1)),
    on_servers("CAST('1.0000000000000000000' || CAST(k + 1 AS VARCHAR(9)) AS DECIMAL(38, 20))"),
    refused = "score", untried = "weights"
  ),
  flag = as_is(column_type(function(k) k %% 2 == 1, on_servers("k % 2 = 1"))),
  day = as_is(column_type(
    function(k) as.Date("2024-02-27") + k, on_servers("DATE '2024-02-27' + k"), refused = "weights"
  )),
  time = as_is(column_type(
    noon, on_servers("TIMESTAMP '2024-01-01 12:00:00' + k * INTERVAL '1' SECOND"),
    refused = "weights", untried = "truth"
  )),
  nanoseconds = column_type(
    identity, duckdb = "make_timestamp_ns(1700000000000000001 + k)",
    arrow = cast_to(function(k) bit64::as.integer64(1.7e18) + 1L + k,
                    arrow::timestamp("ns", "UTC")),
    refused = not_numbers, untried = "truth", keys = FALSE
  ),
  text = as_is(column_type(spelt, on_servers(spelt_sql), sqlite = spelt_sql,
                           refused = not_numbers)),
  caseless = column_type(
    spelt, duckdb = paste(spelt_sql, "COLLATE NOCASE"), sqlite = paste(spelt_sql, "COLLATE NOCASE"),
    postgres = paste(spelt_sql, "COLLATE pg_temp.caseless"), refused = not_numbers
  ),
  blanks = column_type(identity, sqlite = "COALESCE(k, '')"),
  mixed = column_type(identity, sqlite = "CASE k WHEN 1 THEN 'n/a' ELSE k END",
                      refused = c(not_numbers, "truth", "by")),
  factor = as_is(column_type(
    function(k) factor(letters[6 - k], letters[6:1]), refused = not_numbers,
    duckdb = "CAST(chr(102 - k) AS ENUM('f', 'e', 'd', 'c', 'b', 'a'))"
  )),
  ordered = as_is(column_type(
    function(k) ordered(letters[6 - k], c("z", letters[6:1])), refused = "weights"
  )),
  spss = as_is(column_type(function(k) {
    haven::labelled_spss(replace(as.double(k), is.na(k), c(-9, 95)[1 + (which(is.na(k)) %% 2)]),
                         c(none = 0, one = 1), na_values = -9, na_range = c(90, 99))
  }))
)
types <- Filter(function(type) {
  if (engine$name == "arrow") !is.null(type$arrow) else engine$name %in% names(type$sql)
}, types)

# Each role takes its values from its own column of `codes`.
codes <- withr::with_seed(7, data.frame(
  truth = sample(c(0:1, NA), 150, TRUE, c(4, 4, 1)), score = sample(c(0:5, NA), 150, TRUE),
  weights = sample(0:5, 150, TRUE), by = sample(c(0:5, NA), 150, TRUE)
))
roles <- names(codes)

test_that("every type of column, in every role, gives the answer in memory or is refused", {
  skip_without("bit64", "haven")
  if (engine$name != "arrow") {
    engine$load(codes, "codes")
  }
  typed_table <- function(chosen) {
    if (engine$name == "arrow") {
      columns <- Map(function(type, k) type$arrow(k), chosen, codes)
      return(engine$load_files(do.call(arrow::arrow_table, rlang::set_names(columns, roles))))
    }
    sql <- vapply(roles, function(role) {
      gsub("\\bk\\b", sprintf(engine$quoted, role), chosen[[role]]$sql[[engine$name]])
    }, "")
    engine$select(rlang::set_names(sql, roles), "codes")
  }
  run <- function(data, chosen) {
    with_reports(auc_exact(data, "truth", "score", weights = "weights", by = "by",
                           positive = blank_user_missing(chosen$truth$value(1L))))
  }
  plain <- rlang::rep_named(roles, types["small"])
  # Shuffled once for each role, so that one call tries four types and every type has every role.
  orders <- withr::with_seed(8, lapply(plain, function(role) sample(names(types))))
  for (i in seq_along(types)) {
    drawn <- vapply(orders, `[[`, "", i)
    chosen <- rlang::set_names(types[drawn], roles)
    for (role in roles) {
      refused <- setdiff(chosen[[role]]$refused, if (fetch) chosen[[role]]$fetched)
      if (role %in% refused) {
        alone <- replace(plain, role, chosen[role])
        expect_refused(run(typed_table(alone), plain), paste0("`", role, "`"))
      }
      if (role %in% c(refused, chosen[[role]]$untried)) {
        chosen[role] <- plain[role]
      }
    }
    expected <- run(tibble::as_tibble(Map(function(type, k) type$value(k), chosen, codes)), chosen)
    found <- run(typed_table(chosen), chosen)
    label <- paste(roles, "=", drawn, collapse = ", ")
    compared <- c("auc", "n_pos", "n_neg", "tied")
    expect_equal(as.list(found$value)[compared], as.list(expected$value)[compared],
                 tolerance = 1e-13, label = label)
    if (chosen$by$keys) {
      shown <- function(keys) label_text(keys, seq_along(keys))
      expect_identical(shown(found$value$by), shown(expected$value$by), label = label)
      expect_identical(found$reports, expected$reports, label = label)
    }
  }
})

rows <- example_rows(9, 200)
rows$half <- replace(rows$count + 0.5, 1:5, NA)
rows$signed <- rows$patient - 10L
rows$big <- rows$patient + 2000000000L
same <- comparer(engine, rows)

test_that("expressions mean what they do in R", {
  same(auc_exact, half %in% c(1.5, 2.5), "z", weights = w / sum(w), tolerance = 1e-13,
       by = c(high = z > mean(half, na.rm = TRUE) - 2, rest = signed %% 3))
  same(auc_exact, y, c(whole = as.integer(z), logged = log(count), shared = z / count,
                       capped = pmin(half, 2), doubled = 2 * big, risk = plogis(s)))
  same(roc_points, y, c(rest = signed %% 0.3, below = half %% -0.7))
  table <- engine$load(rows)
  if (fetch) {
    same(auc_exact, z > median(z), "s")
  } else {
    expect_refused(auc_exact(table, z > median(z), "s"), "median")
  }
  expect_refused(auc_exact(table, "y", "z", weights = w / avg(w)), "for each row")
})

same <- comparer(engine, data.frame(y = rep(0:1, 50), z = 1:100, w = 999999999))

test_that("large whole weights do not overflow", {
  same(auc_exact, "y", "z", weights = "w")
  same(auc_exact, "y", "z", weights = "w", direction = "lower")
})
