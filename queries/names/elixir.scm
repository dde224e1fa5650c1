; There are no rules for names yet, only words, literals and the calls of macros.
(identifier) @token
[(string) (atom) (alias) (keyword) (sigil)] @text
[(list) (keywords)] @list
(pair key: (_) @key value: (_) @value) @pair
(do_block) @function
(call target: (identifier) @callee (arguments)? @arguments (do_block)? @trailing) @call
