[(string_literal) (raw_string_literal)] @text
(function_item body: (block (_) @result .))
(return_expression (_) @result)
