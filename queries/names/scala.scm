[(identifier) (type_identifier)] @word
[(import_declaration) (package_identifier)] @import
; A named argument.
(arguments (assignment_expression left: (identifier) @keyword))

[(block) (indented_block) (case_clause) (for_expression)] @block
; A type and its companion are taken for two parts of one type.
(class_definition name: (_) @name (#set! partial)) @class
(object_definition name: (_) @name (#set! partial)) @class
(enum_definition name: (_) @name (#set! partial)) @class
(trait_definition name: (_) @name (#set! partial)) @interface
[(class_definition (extends_clause type: (_) @supertype)) (object_definition (extends_clause type: (_) @supertype))] @class
(enum_definition (extends_clause type: (_) @supertype)) @class
(trait_definition (extends_clause type: (_) @supertype)) @interface
(instance_expression (template_body) @class)
(instance_expression [(type_identifier) (generic_type) (stable_type_identifier) (compound_type)] @supertype (template_body) @class)
(given_definition return_type: (_) @supertype body: (with_template_body) @class)
; A self type brings members of its own.
(template_body (self_type (_) (_)) (function_definition) @function (#set! rebound))
(type_definition name: (_) @name type: (_)? @type) @alias
(type_parameters name: (_) @name @type_parameter)
[(covariant_type_parameter name: (_) @name) (contravariant_type_parameter name: (_) @name)] @type_parameter

(function_definition name: (_) @name return_type: (_)? @type body: (_) @value) @function
(function_declaration name: (_) @name return_type: (_)? @type) @function
((function_definition !parameters) @function (#set! getter))
((function_declaration !parameters) @function (#set! getter))
[(lambda_expression) (extension_definition)] @function

(parameter name: (_) @name type: (_) @type default_value: (_)? @value) @parameter
(parameter name: (_) @name type: (repeated_parameter_type) (#set! rest)) @parameter
; A call's own arguments are those of the first list.
(_ (parameters) (parameters (parameter name: (_) @name) @parameter) (#set! optional))
((parameters ["implicit" "using"] (parameter name: (_) @name) @parameter) (#set! optional))
(class_parameter name: (_) @name type: (_) @type) @variable
(val_definition pattern: (identifier) @name type: (_)? @type value: (_) @value) @variable
(var_definition pattern: (identifier) @name type: (_)? @type value: (_) @value) @variable
[(val_declaration name: (_) @name type: (_) @type) (var_declaration name: (_) @name type: (_) @type)] @variable
(lambda_expression parameters: (identifier) @name @variable)
(binding name: (_) @name type: (_)? @type) @variable
(enumerator . (identifier) @name . (_) @value (#set! via "element")) @variable
(typed_pattern pattern: (identifier) @name type: (_) @type) @variable
(capture_pattern name: (_) @name) @variable
; In a pattern, a name in lower case declares a variable.
([
  (case_clause pattern: (identifier) @name @variable)
  (case_class_pattern pattern: (identifier) @name @variable)
  (tuple_pattern (identifier) @name @variable)
  (infix_pattern left: (identifier) @name @variable)
  (infix_pattern right: (identifier) @name @variable)
] (#match? @name "^[a-z]"))

(call_expression function: (_) @callee arguments: (arguments) @arguments) @call
(call_expression function: (_) @callee arguments: [(block) (case_block) (colon_argument)] @trailing) @call
(instance_expression (template_body) @value) @same
(instance_expression . [(type_identifier) (generic_type) (stable_type_identifier)] @callee (#set! new)) @call
(infix_expression left: (_) @of operator: (identifier) @name @member (#set! call))
(postfix_expression . (_) @of . (identifier) @name) @member
(field_expression value: (_) @of field: (_) @name) @member
(stable_identifier . (_) @of . (identifier) @name) @member
(stable_type_identifier . (_) @of . (type_identifier) @name) @member
(projected_type selector: (_) @name) @member
[(generic_type type: (_) @value) (generic_function function: (_) @value) (parenthesized_expression)] @same
(compound_type) @both

[(string) (interpolated_string)] @text
