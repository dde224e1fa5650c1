[(comment) (block_comment)] @comment
[(string) (interpolated_string) (character_literal)] @prose
(interpolation) @code
(annotation) @decorator

(package_clause name: (_) @name !body (#set! chained "true")) @namespace
(package_clause name: (_) @name body: (_)) @namespace
(import_declaration) @import

[(class_definition) (object_definition)] @definition.class
(package_object name: (_) @name) @definition.module @namespace
(trait_definition) @definition.trait
(enum_definition) @definition.enum
(type_definition) @definition.type
[(function_definition) (function_declaration)] @definition.function
(given_definition) @definition.variable

(compilation_unit [(val_definition pattern: (identifier) @name) (var_definition pattern: (identifier) @name)] @definition.variable)
(template_body [(val_definition pattern: (identifier) @name) (var_definition pattern: (identifier) @name)] @definition.variable)
[(val_declaration) (var_declaration)] @definition.field

(call_expression
  function: (call_expression function: (identifier) @_runner arguments: (arguments . (string) @name))
  (#any-of? @_runner "test" "it" "describe" "property")) @definition.test
(infix_expression
  left: (string) @name
  operator: (identifier) @_runner
  right: (block)
  (#any-of? @_runner "in" "should" "must" "when")) @definition.test
[(simple_enum_case) (full_enum_case)] @definition.constant
