from pathlib import Path
from . import webnlg
from .source import Options, Source
def read_graphs(paths, **k):
    for p in ([paths] if isinstance(paths,(str,Path)) else paths):
        for f in sorted(Path(p).rglob("*.xml")):
            yield from webnlg.read(Source(str(f), open(f,'rb')), Options())
