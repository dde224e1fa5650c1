[(interpreted_string_literal) (raw_string_literal)] @text
(binary_expression operator: "+") @sum
(return_statement (expression_list . (_) @result))
