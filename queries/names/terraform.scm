; There are no rules for names, only words and strings.
(identifier) @token
(string_lit) @text
