"""How long the MCP server takes for usual calls: python -m benchmarks.serving ATLAS"""

import asyncio
import statistics
import sys
import time
from typing import Any

import psutil
from mcp import Client, StdioServerParameters

from paperatlas import Atlas

#: Each tool is asked about so many things, spread over the 100 commonest of their type.
_THINGS = 10


def calls(atlas: Atlas) -> dict[str, list[dict[str, Any]]]:
    tasks, methods, benchmarks = (
        atlas.top(type, limit=100)[:: 100 // _THINGS] for type in ("task", "method", "benchmark")
    )
    users = "MATCH ()-[e:EVALUATED_ON]->(:Benchmark {id: $id}) RETURN e.paper, e.evidence LIMIT 20"
    pairs = [{"a": a["id"], "b": b["id"]} for a, b in zip(methods, methods[1:] + methods[:1], strict=True)]
    return {
        "search": [{"text": row["name"]} for row in tasks],
        "papers": [{"topics": row["id"]} for row in tasks],
        "show": [{"name": row["id"]} for row in methods],
        "results": [{"name": row["id"]} for row in benchmarks],
        "top": [{"types": "benchmark", "within": row["id"]} for row in tasks],
        "compare": pairs,
        "similar": [{"paper": row["paper"]} for row in tasks],
        "review": [{"text": atlas.show(row["paper"])["abstract"]} for row in tasks],
        "path": pairs,
        "schema": [{}] * _THINGS,
        "query": [{"cypher": users, "parameters": {"id": row["id"]}} for row in benchmarks],
        "read": [{"paper": row["paper"]} for row in tasks],
    }


def cpu_seconds() -> float:
    """Of this process, the server and the processes that it starts."""
    return time.process_time() + sum(sum(child.cpu_times()[:4]) for child in psutil.Process().children(recursive=True))


async def measure(folder: str) -> None:
    server = StdioServerParameters(command=sys.executable, args=["-m", "paperatlas", "mcp", "--atlas", folder])
    print("CPU ms      first  median  longest")
    async with Client(server) as client:
        for tool, asked in calls(Atlas(folder)).items():
            times = []
            for arguments in [asked[-1], *asked]:
                start = cpu_seconds()
                result = await client.call_tool(tool, arguments)
                times.append(1000 * (cpu_seconds() - start))
                if result.is_error:
                    print(f"{tool} failed: {result.content}", file=sys.stderr)
            print(f"{tool:10}{times[0]:7.0f}{statistics.median(times[1:]):8.0f}{max(times[1:]):9.0f}")


if __name__ == "__main__":
    asyncio.run(measure(sys.argv[1]))
