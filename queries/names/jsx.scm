(jsx_opening_element name: (_) @callee (#not-match? @callee "^[a-z][^.]*$")) @call
(jsx_self_closing_element name: (_) @callee (#not-match? @callee "^[a-z][^.]*$")) @call
; The platform's own elements are no calls.
(jsx_opening_element name: (identifier) @label (#match? @label "^[a-z]")) @builtin
(jsx_self_closing_element name: (identifier) @label (#match? @label "^[a-z]")) @builtin
(jsx_closing_element name: (identifier) @label (#match? @label "^[a-z]"))
(jsx_attribute . (property_identifier) @attribute)
(jsx_expression) @same
