; There are no rules for names yet, only words and strings.
(identifier) @token
(string_literal) @text
