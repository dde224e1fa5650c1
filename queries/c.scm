; What C and C++ share. The name sits at any depth in a declarator, so `@name` takes the whole
; declarator and the language's `refine` hook finds the name in it.

(comment) @comment
[(string_literal) (char_literal) (system_lib_string)] @prose
[(attribute_specifier) (attribute_declaration) (ms_declspec_modifier)] @decorator
[(field_declaration_list) (enumerator_list)] @elided

(preproc_include path: (string_literal) @specifier (#set! names "*") (#set! reexport "true")) @import
(preproc_include
  path: (system_lib_string) @specifier
  (#set! names "*")
  (#set! reexport "true")
  (#set! form "system")) @import

[(preproc_def) (preproc_function_def)] @definition.macro
(function_definition declarator: (_) @name) @definition.function

; `typedef struct {…} point` and `typedef struct point {…} point` define one thing.
(type_definition
  type: [(struct_specifier !name body: (_)) (union_specifier !name body: (_))]
  .
  declarator: (type_identifier) @name) @definition.struct
(type_definition type: (enum_specifier !name body: (_)) . declarator: (type_identifier) @name) @definition.enum
(type_definition
  type: [(struct_specifier name: (_) @_tag body: (_)) (union_specifier name: (_) @_tag body: (_))]
  declarator: (type_identifier) @name
  (#eq? @_tag @name)) @definition.struct
(type_definition
  type: (enum_specifier name: (_) @_tag body: (_))
  declarator: (type_identifier) @name
  (#eq? @_tag @name)) @definition.enum
(type_definition declarator: (_) @name @definition.type) @wrapper

[(struct_specifier name: (_) body: (_)) (union_specifier name: (_) body: (_))] @definition.struct
(enum_specifier name: (_) body: (_)) @definition.enum

(declaration declarator: (_) @name @definition.variable) @wrapper
(field_declaration declarator: (_) @name @definition.field) @wrapper

(parameter_declaration declarator: (_) @local)
(compound_statement (declaration declarator: (_) @local))
(for_statement initializer: (declaration declarator: (_) @local))
(enumerator name: (_) @name (#set! unscoped "true")) @definition.constant
