"""An invented LaTeX paper to put a body into."""


def latex_document(body, preamble=""):
    front = r"\title{Tidy Nets}\begin{document}\maketitle\begin{abstract}We sort the socks of a house.\end{abstract}"
    return f"\\documentclass{{article}}\n{preamble}\n{front}\n{body}\n\\end{{document}}\n"
