"""The MCP server: an atlas's questions as tools for an assistant."""
