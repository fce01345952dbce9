"""The class `Atlas`, a file for each side of it. Heavy libraries are imported by the methods that need them."""

from paperatlas.api.asking import Asking
from paperatlas.api.comparing import Comparing
from paperatlas.api.fixing import Fixing
from paperatlas.api.getting import Getting
from paperatlas.api.querying import Querying
from paperatlas.api.sending import Sending
from paperatlas.api.surveying import Surveying
from paperatlas.api.viewing import Viewing


class Atlas(Getting, Asking, Surveying, Comparing, Querying, Viewing, Sending, Fixing):
    """A knowledge graph of papers, kept in a folder. Each call sees the folder as it is then."""
