(compound_literal_expression type: (_) @type) @instance
