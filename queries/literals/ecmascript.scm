[(string) (template_string)] @text
(template_string (template_substitution (_) @hole)) @text
(binary_expression operator: "+") @sum
(array) @list
(decorator (call_expression (#set! annotation)) @call)
