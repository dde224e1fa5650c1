(raw_string_literal) @prose

(template_declaration
  [
    (function_definition)
    (declaration)
    (class_specifier)
    (struct_specifier)
    (alias_declaration)
    (concept_definition)
    (template_declaration)
  ] @wrapped) @wrapper

(class_specifier name: (_) body: (_)) @definition.class
(alias_declaration type: (_) @value) @definition.type
(concept_definition) @definition.type
(namespace_definition !name) @private
(friend_declaration (declaration) @ignored)
(lambda_expression body: (_) @ignored)
(access_specifier) @access

(optional_parameter_declaration declarator: (_) @local)
(for_range_loop declarator: (_) @local)
(namespace_definition name: (_) @name) @namespace
