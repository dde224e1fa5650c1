[(string_literal) (verbatim_string_literal) (interpolated_string_expression)] @text
(interpolated_string_expression (interpolation . (_) @hole)) @text
(binary_expression operator: "+") @sum
(attribute_argument . [(name_equals (_) @key) (name_colon (_) @key)] . (_) @value) @pair
(argument . (name_colon (_) @key) . (_) @value) @pair
(attribute_argument) @same
(attribute name: (_) @callee (attribute_argument_list)? @arguments (#set! annotation)) @call
