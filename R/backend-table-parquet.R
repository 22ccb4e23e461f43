# Arrow's scanner reads ahead without limit, so DuckDB reads plain Parquet files itself wherever it
# finds the same in them.

# A `query` of the files, and the `names` of those columns of `table` that it has. NULL for other
# data.
parquet_query <- function(data, table) {
  if (!is_plain_parquet(data)) {
    return(NULL)
  }
  paths <- sql_list(as.character(DBI::dbQuoteString(table$con, data$files)))
  files <- function(hive) sprintf("read_parquet([%s], union_by_name = true, %s)", paths, hive)
  describe <- function(from) DBI::dbGetQuery(table$con, paste("DESCRIBE SELECT * FROM", from))
  from <- files("hive_partitioning = false")
  found <- describe(from)
  names <- names(table$prototype)
  folders <- lapply(strsplit(dirname(data$files), "/", fixed = TRUE), folder_keys)
  # DuckDB takes `key=value` for a column anywhere in a path, and Arrow only below the root.
  doubtful <- tolower(c(unlist(folders), names[names != table$fields]))
  partitions <- partition_keys(folders, names, found$column_name)
  if (length(partitions) > 0) {
    from <- files("hive_partitioning = true, hive_types_autocast = false")
    found <- describe(from)
  }
  types <- tolower(found$column_type[match(names, found$column_name)])
  # A partition's value is text until it is cast.
  partition <- names %in% partitions & table$types %in% c("varchar", "integer")
  same <- which(partition | (types == table$types & !tolower(names) %in% doubtful))
  if (length(same) > 0) {
    fields <- sql_name(names[same], table$dialect)
    columns <- sprintf("CAST(%1$s AS %2$s) AS %1$s", fields, table$types[same])
    list(names = names[same], query = sql_select(ifelse(partition[same], columns, fields), from))
  }
}

# The `key` of each `key=value` folder, and NA for any other folder.
folder_keys <- function(folders) {
  ifelse(grepl("=", folders, fixed = TRUE), sub("=.*", "", folders), NA)
}

# The columns among `names` that the files lack, and that the last folders of every path give once.
partition_keys <- function(folders, names, in_files) {
  keys <- folders[[1]]
  if (length(unique(folders)) > 1 || anyDuplicated(tolower(keys), incomparables = NA) > 0) {
    return(character())
  }
  last <- keys[seq_along(keys) > max(which(is.na(keys)), 0)]
  intersect(last[!tolower(last) %in% tolower(in_files)], names)
}

# Local files, with nothing in their paths that the two engines read differently: a wildcard, or a
# partition that stands for a missing value.
is_plain_parquet <- function(data) {
  inherits(data, "FileSystemDataset") && data$format$type == "parquet" &&
    inherits(data$filesystem, "LocalFileSystem") && length(data$files) > 0 &&
    !any(grepl("[[*?]|=(null)?/|=__HIVE", data$files, ignore.case = TRUE))
}
