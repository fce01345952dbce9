"""The SDK's own client, for tests that are not asynchronous."""

import json
from contextlib import ExitStack, contextmanager

from anyio.from_thread import start_blocking_portal
from mcp import Client

from paperatlas import Atlas
from paperatlas.serving.paging import MOST_CHARACTERS
from paperatlas.serving.server import Server


class Assistant:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def tools(self):
        return {tool.name: tool for tool in self._portal.call(self._client.list_tools).tools}

    def ask(self, tool, **arguments):
        return json.loads(self._call(tool, arguments, fails=False))

    def error(self, tool, **arguments):
        return self._call(tool, arguments, fails=True)

    def rows(self, tool, **arguments):
        """The rows of all pages, each with its group's fields."""
        rows, offset = [], 0
        while offset is not None:
            reply = self.ask(tool, **arguments, offset=offset)
            for group in reply.get("groups") or [{"rows": reply["rows"]}]:
                shared = {key: value for key, value in group.items() if key != "rows"}
                rows += [shared | row if isinstance(row, dict) else row for row in group["rows"]]
            offset = reply.get("next_offset")
        return rows

    def _call(self, tool, arguments, fails):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        [content] = result.content
        assert result.is_error == fails, content.text
        assert len(content.text) <= MOST_CHARACTERS
        return content.text


@contextmanager
def connected(to, **options):
    """To an atlas's server in this process, or to a command that serves one."""
    with ExitStack() as stack:
        server = Server(to) if isinstance(to, Atlas) else to
        portal = stack.enter_context(start_blocking_portal())
        yield Assistant(portal, stack.enter_context(portal.wrap_async_context_manager(Client(server, **options))))
