(string_literal) @text
(binary_expression operator: "+") @sum
(element_value_array_initializer) @list
(element_value_pair key: (_) @key value: (_) @value) @pair
(annotation name: (_) @callee arguments: (_) @arguments (#set! annotation)) @call
(marker_annotation name: (_) @callee (#set! annotation)) @call
