/** The seven actions of a resource, as Rails names them: each one's methods, and whether it is about one member. */
export const RESOURCE_ACTIONS = [
  { action: "index", methods: ["GET"], isMember: false },
  { action: "create", methods: ["POST"], isMember: false },
  { action: "new", methods: ["GET"], isMember: false, isForm: true },
  { action: "edit", methods: ["GET"], isMember: true, isForm: true },
  { action: "show", methods: ["GET"], isMember: true },
  { action: "update", methods: ["PATCH", "PUT"], isMember: true },
  { action: "destroy", methods: ["DELETE"], isMember: true },
];
