; There are no rules for names, only words and strings.
(variable) @token
(string) @text
