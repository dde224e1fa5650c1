; There are no rules for names, only words and strings.
[(simple_name) (command_name)] @token
(string_literal) @text
