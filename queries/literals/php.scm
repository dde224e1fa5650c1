[(string) (encapsed_string)] @text
(encapsed_string (variable_name) @hole) @text
(binary_expression operator: ".") @sum
(array_creation_expression) @list
(array_element_initializer . (_) @key . (_) @value) @pair
(argument name: (_) @key (_) @value .) @pair
[(array_element_initializer) (argument)] @same
(function_call_expression arguments: (_) @arguments) @call
(member_call_expression name: (name) arguments: (_) @arguments) @call
(scoped_call_expression name: (name) arguments: (_) @arguments) @call
