(comment) @comment
[(string) (heredoc_body) (regex) (string_array) (subshell) (uninterpreted)] @prose
(interpolation) @code

(class) @definition.class
(module) @definition.module
[(method) (singleton_method) (alias)] @definition.function
(call
  method: (identifier) @_macro
  arguments: (argument_list [(method) (singleton_method)] @private)
  (#any-of? @_macro "private" "private_class_method"))

(assignment
  left: (constant) @name
  right: (call receiver: (constant) @_maker method: (identifier) @_method) @value
  (#any-of? @_maker "Struct" "Class" "Data")
  (#any-of? @_method "new" "define")) @definition.class
(assignment left: (constant) @name right: (_) @value) @definition.constant

(call
  !receiver
  method: (identifier) @macro
  arguments: (argument_list (simple_symbol) @name)
  (#any-of? @macro "attr_reader" "attr_writer" "attr_accessor")) @definition.field
(call
  !receiver
  method: (identifier) @macro
  arguments: (argument_list . (simple_symbol) @name)
  (#any-of? @macro "belongs_to" "has_one" "has_many" "has_and_belongs_to_many")) @definition.field
(call
  !receiver
  method: (identifier) @macro
  arguments: (argument_list . [(simple_symbol) (string)] @name)
  (#any-of? @macro "alias_method" "define_method" "scope")) @definition.function

(call
  method: (identifier) @_runner
  arguments: (argument_list . [(string) (constant) (scope_resolution)] @name)
  block: (_)
  (#any-of? @_runner "describe" "context" "it" "specify" "test" "feature" "scenario" "shared_examples")) @definition.test

(call
  !receiver
  method: (identifier) @_loader
  arguments: (argument_list . (string) @specifier .)
  (#any-of? @_loader "require" "load")) @import
(call
  method: (identifier) @_loader
  arguments: (argument_list . (string) @specifier .)
  (#eq? @_loader "require_relative")
  (#set! form "relative")) @import
(call
  method: (identifier) @_loader
  arguments: (argument_list (string) @specifier .)
  (#eq? @_loader "autoload")
  (#set! deferred "true")) @import
