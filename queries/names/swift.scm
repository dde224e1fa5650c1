[(simple_identifier) (type_identifier)] @word
(import_declaration) @import
(value_argument name: (value_argument_label (simple_identifier) @keyword))
(parameter external_name: (_) @label)
(call_suffix name: (simple_identifier) @label)

[(statements) (for_statement) (while_statement) (switch_entry) (catch_block)] @block
(if_statement (else)? @until) @block
(class_declaration declaration_kind: "extension" name: (_) @receiver) @extension
(class_declaration declaration_kind: "extension" (inheritance_specifier inherits_from: (_) @supertype)) @extension
(class_declaration name: (type_identifier) @name) @class
(class_declaration name: (type_identifier) (inheritance_specifier inherits_from: (_) @supertype)) @class
(protocol_declaration name: (_) @name) @interface
(protocol_declaration (inheritance_specifier inherits_from: (_) @supertype)) @interface
(typealias_declaration (type_identifier) @name "=" . (_) @type) @alias
(associatedtype_declaration (type_identifier) @name) @alias
(type_parameter . (type_identifier) @name (user_type)? @type) @type_parameter

(function_declaration "func" . (simple_identifier) @name) @function
(protocol_function_declaration "func" . (simple_identifier) @name) @function
(function_declaration "->" . (_) @type) @function
(protocol_function_declaration "->" . (_) @type) @function
(init_declaration "init" @name) @function
[(function_declaration) (subscript_declaration) (lambda_literal) (computed_setter) (willset_clause) (didset_clause)] @function

(parameter) @expand.parameter
(lambda_literal) @expand.closure
(lambda_parameter . (simple_identifier) @name (user_type)? @type) @parameter
(function_type (_) @type .) @function
(function_type params: (tuple_type (tuple_type_item (_) @type .) @parameter))
(capture_list_item name: (_) @name value: (_) @value) @variable
(property_declaration name: (pattern) @name @variable)
(property_declaration name: (pattern) @name @variable . (type_annotation (_) @type))
(property_declaration name: (pattern) @name @variable . (type_annotation)? . "=" . (_) @value)
(protocol_property_declaration name: (pattern (simple_identifier) @name) (type_annotation (_) @type)) @variable
(enum_entry name: (simple_identifier) @name @variable)
(for_statement item: (_) @name collection: (_) @value (#set! via "element")) @variable
; `if let a` alone declares nothing new: it is a use of the outer `a`, and keeps its type.
(_ (value_binding_pattern) . (simple_identifier) @name @variable . "=" . (_) @value)
(_ (value_binding_pattern) . (simple_identifier) @name @variable . (type_annotation (_) @type) . "=" . (_) @value)
(pattern (value_binding_pattern) . (simple_identifier) @name @variable .)
(pattern (value_binding_pattern) (pattern . (simple_identifier) @name @variable .))
; Naming `if` and `guard` here would add seconds to compiling the query.
(_ "case" . (value_binding_pattern) (pattern . (simple_identifier) @name @variable .))

(call_expression . (call_expression (call_suffix (value_arguments) .)) @value @call (call_suffix . (lambda_literal) @trailing)) @same
(call_expression . (_) @of (call_suffix (value_arguments "["))) @index
(call_expression . (_) @callee (call_suffix (value_arguments)? @arguments)) @call
(call_expression (call_suffix (lambda_literal) @trailing)) @call
(constructor_expression constructed_type: (_) @callee (constructor_suffix (value_arguments)? @arguments) (#set! new)) @call
(value_argument name: (value_argument_label) @key value: (_) @value) @pair
(value_argument !name value: (_) @value) @same
[(array_type) (dictionary_type)] @expand.collection
(nil_coalescing_expression) @either
(navigation_expression target: (_) @of suffix: (navigation_suffix suffix: (simple_identifier) @name)) @member
; `.name` is a member of whatever type is expected.
(prefix_expression "." target: (simple_identifier) @name (#set! expected)) @member
(pattern . "." . (simple_identifier) @name @member (#set! expected))
(pattern (_) "." . (simple_identifier) @name @member)
[(equality_expression) (assignment) (switch_statement)] @expand.comparison
(control_transfer_statement result: (_) @result)
(directly_assignable_expression) @same
(if_statement "." . (simple_identifier) @name @member)
(guard_statement "." . (simple_identifier) @name @member)
(user_type (type_identifier) @of . (type_identifier) @name @member)
(user_type (type_identifier) @value .) @same
(user_type (type_identifier) @value . (type_arguments) @type_arguments .) @generic
(as_expression expr: (_) @value (user_type) @type) @instance
(postfix_expression target: (_) @value operation: (bang)) @same
[(optional_type) (existential_type) (opaque_type) (try_expression) (await_expression)] @same
[(tuple_expression . (_) .) (tuple_type . (_) .) (tuple_type_item)] @same
(pattern . (simple_identifier) .) @same
(pattern (pattern)) @tuple

[(line_string_literal) (multi_line_string_literal)] @text
