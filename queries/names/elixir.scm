(source) @expand.file

[(string) (atom) (alias) (keyword) (sigil)] @text
(string (interpolation (_) @hole)) @text
[(list) (keywords)] @list
(pair key: (_) @key value: (_) @value) @pair
(binary_operator left: (identifier) @key operator: "<-" right: (_) @value) @pair
