# Types a line and Tab into a real zsh, and prints what the line became: complete.zsh FOLDER LINE
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload -U compinit; compinit -u -D"
zpty -w shell 'show() { print "\nline:" $BUFFER; exit }; zle -N show; bindkey ^T show; print RE""ADY'
zpty -r shell _ '*READY*'
zpty -w -n shell "$2"$'\t\C-T'
zpty -r shell text $'*line: *\n'
print -r -- ${text##*line: }
