# A palette makes the figures a third as large, which keeps the installed package under 5 MB.
knitr::knit_hooks$set(pngquant = knitr::hook_pngquant)
knitr::opts_chunk$set(pngquant = if (nzchar(Sys.which("pngquant"))) "--nofs")
