(comment) @comment
[(string_lit) (quoted_template) (heredoc_template)] @prose
[(template_interpolation) (template_directive)] @code

(block
  . (identifier) @block (string_lit (template_literal) @name) . (block_start) @body
  (#any-of? @block "variable" "output" "module" "resource" "data" "ephemeral")) @definition.variable
(block . (identifier) @block (body (attribute . (identifier) @name (_) @value) @definition.variable) (#eq? @block "locals"))

(block
  . (identifier) @_block . (string_lit (template_literal) @label)
  (body (attribute (identifier) @_key (expression (literal_value (string_lit) @specifier))) @import)
  (#eq? @_block "module") (#eq? @_key "source"))
