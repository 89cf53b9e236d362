"""MCP over stateless Streamable HTTP. A tool call is a call of a route, judged and served as REST would."""
