autocmd BufNewFile,BufRead *.loop,*.loop.orders,*.[jt]s.orders,*.[cm][jt]s.orders set filetype=loop
