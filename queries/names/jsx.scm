(jsx_opening_element name: (_) @callee (#not-match? @callee "^[a-z][^.]*$")) @call
(jsx_self_closing_element name: (_) @callee (#not-match? @callee "^[a-z][^.]*$")) @call
(jsx_opening_element name: (identifier) @label (#match? @label "^[a-z]"))
(jsx_self_closing_element name: (identifier) @label (#match? @label "^[a-z]"))
(jsx_closing_element name: (identifier) @label)
(jsx_attribute . (property_identifier) @label)
