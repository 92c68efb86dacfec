# Fit a matrix of doubles with rrcov, and write the time and the answer as one row of doubles each.
suppressMessages(library(rrcov))
words <- commandArgs(TRUE)
folder <- words[1]; job <- words[2]; n <- as.integer(words[3]); p <- as.integer(words[4]); k <- as.integer(words[5])
X <- matrix(readBin(file.path(folder, "X"), "double", n * p), n, p, byrow = TRUE)
control <- CovControlMcd(alpha = 0.75)
fit <- switch(job,
  "robpca" = function() PcaHubert(X, k = k, alpha = 0.75, mcd = FALSE),
  "mcd-pca" = function() PcaCov(X, k = k, cov.control = control),
  "pp-pca" = function() PcaGrid(X, k = k)
)
times <- c()
while (length(times) < 3 && sum(times) < 8) {
  set.seed(1)
  times <- c(times, system.time(model <- fit())[["elapsed"]])
}
put <- function(name, values) writeBin(as.double(values), file.path(folder, name))
put("seconds", min(times))
put("components", model@loadings)
put("flags", !model@flag)
if (job == "mcd-pca") {
  set.seed(1)
  put("subset", seq_len(n) %in% order(CovMcd(X, alpha = 0.75)@raw.mah)[seq_len(h.alpha.n(0.75, n, p))])
}
