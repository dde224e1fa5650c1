; There are no rules for names yet, only words and strings.
[(identifier) (alias)] @token
(string) @text
