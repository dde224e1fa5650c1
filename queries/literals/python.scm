(string) @text
(string (interpolation . (_) @hole)) @text
[(concatenated_string) (binary_operator operator: "+")] @sum
[(list) (set) (tuple)] @list
(keyword_argument name: (_) @key value: (_) @value) @pair
