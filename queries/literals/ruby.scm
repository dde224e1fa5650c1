[(string) (simple_symbol) (bare_symbol) (bare_string) (hash_key_symbol)] @text
(string (interpolation (_) @hole)) @text
[(array) (symbol_array) (string_array) (hash)] @list
(pair key: (_) @key value: (_) @value) @pair
(call !receiver arguments: (_) @arguments) @call
(call !receiver block: (_) @trailing) @call
(call receiver: (identifier) arguments: (_) @arguments) @call
(call receiver: (identifier) block: (_) @trailing) @call
