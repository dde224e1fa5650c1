import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

serveStdio(() => new Server({ name: "empty", version: "1" }, { capabilities: { tools: {} } }));
