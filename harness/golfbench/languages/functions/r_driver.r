# The driver for R functions. Its job has a line for each key and each input, and its reports are lines of JSON:
# see running/inside/messages.py and languages/codec.py.

# Golfers redefine operators in the global environment, so the driver must not look there.
local(envir = new.env(parent = baseenv()), {
  folder <- dirname(sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE)))
  lines <- readLines(file.path(gsub("~+~", " ", folder, fixed = TRUE), "job"))
  path <- lines[1]
  entry <- lines[2]
  job <- as.list(as.numeric(lines[3:8]))
  names(job) <- c("batch_seconds", "output_limit", "resets_state", "curried", "as_truth", "stops_at_crash")
  reports <- file("/dev/fd/3", "a", raw = TRUE)

  clock <- function() as.numeric(Sys.time())
  array <- function(items) paste0("[", paste(items, collapse = ","), "]")

  text <- function(string) {
    codes <- utf8ToInt(enc2utf8(string))
    if (anyNA(codes)) return(sprintf('{"bytes":"%s"}', paste(charToRaw(string), collapse = "")))
    pieces <- intToUtf8(codes, multiple = TRUE)
    special <- codes < 32 | codes == 34 | codes == 92
    pieces[special] <- sprintf("\\u%04x", codes[special])
    paste0('"', paste(pieces, collapse = ""), '"')
  }

  numbers <- function(values) {
    written <- sprintf(ifelse(is.finite(values) & values == round(values), "%.0f", "%.17g"), values)
    sub("Inf", "Infinity", sub("^NA$", "null", written))
  }

  items <- function(values) {
    if (!length(values)) return(character())
    if (is.list(values)) return(vapply(values, json, ""))
    if (is.complex(values)) return(sprintf('{"complex":[%s,%s]}', numbers(Re(values)), numbers(Im(values))))
    if (is.numeric(values) || is.raw(values)) return(numbers(as.numeric(values)))
    written <- if (is.logical(values)) tolower(values) else vapply(as.character(values), text, "")
    replace(written, is.na(values), "null")
  }

  json <- function(value) {
    if (is.null(value)) return("null")
    if (is.data.frame(value)) value <- as.matrix(value)
    if (length(dim(value)) == 2) return(array(vapply(seq_len(nrow(value)), function(at) array(items(value[at, ])), "")))
    if (length(dim(value)) > 2) return(array(apply(value, 1, json)))
    if (!is.null(names(value))) return(sprintf('{"named":[%s,%s]}', array(items(names(value))), array(items(value))))
    if (length(value) == 1 && !is.list(value)) items(value) else array(items(value))
  }

  truth <- function(value) {
    if (is.null(value)) return(NULL)
    if (length(value) && is.character(value[[1]]) && is.na(as.logical(value[[1]]))) return(value[[1]])
    length(value) > 0 && isTRUE(as.logical(value[[1]]))
  }

  load <- function() {
    rm(list = ls(globalenv(), all.names = TRUE), envir = globalenv())
    bare <- last <- NULL
    for (statement in parse(path, keep.source = FALSE, encoding = "UTF-8")) {
      value <- eval(statement, globalenv())
      if (is.character(statement)) value <- get0(statement, globalenv(), "function")
      is_assignment <- is.call(statement) && deparse(statement[[1]])[1] %in% c("=", "<-")
      if (is.function(value)) if (is_assignment) last <- value else bare <- value
    }
    found <- c(bare, get0(entry, globalenv(), "function", inherits = FALSE), last)
    if (!length(found)) stop("the file defines no function ", entry)
    found[[1]]
  }

  # A built-in has no parameters to count.
  takes_one <- function(solution) length(formals(solution)) == 1 && names(formals(solution)) != "..."

  solution <- NULL
  call_solution <- function(args) {
    if (is.null(solution) || job$resets_state) solution <<- load()
    if (!job$curried && length(args) > 1 && takes_one(solution)) return(c("curried", "null"))
    value <- solution
    for (group in if (job$curried) lapply(args, list) else list(args)) value <- do.call(value, group, envir = globalenv())
    if (is.function(value)) c("curried", "null") else c("returned", json(if (job$as_truth) truth(value) else value))
  }

  crashed <- function(error) {
    message <- sub(path, basename(path), sub("\n.*", "", conditionMessage(error)), fixed = TRUE)
    c(if (grepl("cannot allocate", message)) "memory" else "crashed", text(paste("Error:", substr(message, 1, 300))))
  }

  began <- clock()
  written <- calls <- 0
  for (literal in lines[-(1:8)]) {
    args <- eval(parse(text = literal), baseenv())
    before <- clock()
    result <- tryCatch(suppressWarnings(call_solution(args)), error = crashed)
    if (nchar(result[2], "bytes") > job$output_limit) result <- c("output", "null")
    flush(stdout())
    printed <- file.size("/dev/fd/1")
    writeLines(sprintf('["%s",%s,%f,%.0f]', result[1], result[2], clock() - before, printed), reports, useBytes = TRUE)
    flush(reports)
    written <- written + nchar(result[2], "bytes")
    calls <- calls + 1
    if (result[1] != "returned" && job$stops_at_crash || max(written, printed) > job$output_limit) break
    if (clock() - began > job$batch_seconds && calls > 1) break
  }
})
