" loopsim's scenarios. A statement is known by its place, so a new one needs no change here.
if exists("b:current_syntax")
  finish
endif

syntax case ignore
syntax match loopModifier /\<\(after\|always\|as\|at\|before\|catch\|else\|fails\|never\|order\|sometimes\|takes\|times\)\>/
syntax match loopStatement /\(\(^\|[{;]\|\<await\s\)\s*\)\@<=\a[[:alnum:].-]*/
syntax match loopNumber /\<\d[0-9_]*\(\.\d\+\)\=\(\s*\(ms\|min\|sec\|s\)\>\)\=/
syntax match loopEscape /\\\(x\x\x\|.\)/ contained
syntax region loopString start=/\z(["']\)/ end=/\z1/ contains=loopEscape oneline
syntax match loopComment /\(#\|\/\/\).*/ contains=@Spell

highlight default link loopStatement Statement
highlight default link loopModifier Type
highlight default link loopNumber Number
highlight default link loopEscape SpecialChar
highlight default link loopString String
highlight default link loopComment Comment

let b:current_syntax = "loop"
