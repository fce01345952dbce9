"""The server. A tool takes its arguments from the method that it calls, so the two cannot drift apart."""

import inspect
import re
import threading
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from importlib.metadata import version
from inspect import Parameter
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError, UnexpectedToolError
from mcp.types import ToolAnnotations
from pydantic import Field, ValidationError

from paperatlas.api import Atlas
from paperatlas.api.arguments import several
from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.serving.cypher import Asker
from paperatlas.serving.paging import Answer, page
from paperatlas.serving.reading import Reader
from paperatlas.serving.tools import ARGUMENTS, DEFAULTS, INSTRUCTIONS, TOOLS, Tool
from paperatlas.text import printable

_READ_ONLY = ToolAnnotations(read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False)
_OFFSET = Parameter("offset", Parameter.KEYWORD_ONLY, default=0, annotation=Annotated[int, Field(ge=0)])
_ERROR_CHARACTERS = 2000
#: Where a message for the command line names a command or an option. Those of `build` stay as they are.
_COMMAND, _OPTION = re.compile(r"`paperatlas (\w+)`"), re.compile(r"(?<![\w'-])(?<!build )--([a-z][a-z-]*)")
_OPTION_NAMES = {"from": "start", "to": "end", "type": "types", "param": "parameters"}


def serve(atlas: Atlas) -> None:
    """Answer on standard input and output until the client leaves."""
    Server(atlas).run("stdio")


class Server(MCPServer[None]):
    def __init__(self, atlas: Atlas) -> None:
        super().__init__("paperatlas", instructions=INSTRUCTIONS, version=version("paperatlas"), log_level="WARNING")
        #: The SDK runs calls on threads, but there is just one list of warnings in a process.
        self._one_at_a_time = threading.Lock()
        own: dict[str, Callable[..., Any]] = {"query": Asker(atlas).query, "read": Reader(atlas).read}
        for name, tool in TOOLS.items():
            function = self._function(tool, own.get(name) or getattr(atlas, name))
            self.add_tool(function, name, description=tool.description, annotations=_READ_ONLY, structured_output=False)

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        """The SDK would pass over an unknown argument, and the answer would seem to heed it."""
        known = {tool.name: list(tool.input_schema["properties"]) for tool in await self.list_tools()}
        if name not in known:
            raise ToolError(f"there is no tool {name[:50]!r}; the tools are {', '.join(known)}")
        if unknown := sorted(arguments.keys() - known[name]):
            near = "".join(f" did you mean `{each}`?" for each in get_close_matches(unknown[0], known[name], 1))
            raise ToolError(f"{name} has no argument {unknown[0][:50]!r};{near} it takes {', '.join(known[name])}")
        try:
            return await super().call_tool(name, arguments, context)
        except UnexpectedToolError as error:
            raise UnexpectedToolError(f"{name} met a fault in paperatlas; try other arguments or `query`") from error
        except ToolError as error:
            if not isinstance(error.__cause__, ValidationError):
                raise
            faults = {fault["loc"][0]: fault["msg"].lower() for fault in error.__cause__.errors()}
            causes = "; ".join(f"`{argument}`: {cause}" for argument, cause in faults.items())
            raise ToolError(f"{causes}. {name} takes {', '.join(known[name])}") from None

    def _function(self, tool: Tool, method: Callable[..., Any]) -> Callable[..., str]:
        """What the SDK calls. It has the arguments of the method, those of the tool's `arrange`, and `offset`."""

        def function(offset: int, **arguments: Any) -> str:
            with self._one_at_a_time:
                try:
                    return page(_answer(tool, method, arguments), offset)
                except (AtlasError, OSError) as error:
                    raise ToolError(_for_an_assistant(error)[:_ERROR_CHARACTERS]) from error

        parameters = [*_offered(method), *_offered(tool.arrange), _OFFSET]
        function.__signature__ = inspect.Signature(list(map(_described, parameters)))  # type: ignore[attr-defined]
        return function


def _answer(tool: Tool, method: Callable[..., Any], arguments: dict[str, Any]) -> Answer:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", AtlasWarning)
        answer: Answer = _call(partial(tool.arrange, _call(method, arguments)), arguments)
    notes = [_for_an_assistant(each.message) for each in caught if each.category is AtlasWarning]
    if not answer.rows and tool.if_empty:
        notes.append(f"Nothing was found. {tool.if_empty}")
    if tool.ends_at_limit and 0 < arguments["limit"] <= len(answer.rows):
        notes.append(f"`limit` is {arguments['limit']}; a higher one may give more.")
    return replace(answer, notes=list(dict.fromkeys([*notes, *answer.notes])))


def _call(function: Callable[..., Any], arguments: dict[str, Any]) -> Any:
    """With those of the arguments that it takes."""
    starred: Sequence[str] = ()
    named = {}
    for parameter in _offered(function):
        if parameter.kind is Parameter.VAR_POSITIONAL:
            starred = several(arguments[parameter.name])
        else:
            named[parameter.name] = arguments[parameter.name]
    return function(*starred, **named)


def _offered(function: Callable[..., Any]) -> list[Parameter]:
    return [each for each in inspect.signature(function).parameters.values() if each.name in ARGUMENTS]


def _described(parameter: Parameter) -> Parameter:
    """One string will do where a list of them is wanted, and a number where a string is."""
    kind, default = parameter.annotation, DEFAULTS.get(parameter.name, parameter.default)
    if parameter.kind is Parameter.VAR_POSITIONAL or default == ():
        kind, default = list[str] | str, []
    is_text = kind in (str, str | None)
    described: Any = Annotated[
        kind, Field(description=ARGUMENTS[parameter.name], coerce_numbers_to_str=is_text or None)
    ]
    return Parameter(parameter.name, Parameter.KEYWORD_ONLY, default=default, annotation=described)


def _for_an_assistant(message: object) -> str:
    """
    >>> _for_an_assistant("lower --min-papers, or see `paperatlas schema`; name it with --atlas")
    'lower `min_papers`, or see the tool `schema`; name it with --atlas'
    """

    def argument(option: re.Match[str]) -> str:
        name = _OPTION_NAMES.get(option[1], option[1].replace("-", "_"))
        return f"`{name}`" if name in ARGUMENTS else option[0]

    text = _COMMAND.sub(lambda found: f"the tool `{found[1]}`" if found[1] in TOOLS else found[0], str(message))
    return printable(_OPTION.sub(argument, text))
