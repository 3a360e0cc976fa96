/** The Python that lives in the snapshot. It hands source to `ast` to be parsed, and never runs any. */
export const PYTHON_PROGRAM = `
# The parser would import unicodedata at the first name that is not ASCII, when there are no files to import from.
import ast, gc, unicodedata, warnings
warnings.simplefilter("ignore")

FUNCTIONS = {ast.FunctionDef, ast.AsyncFunctionDef}
BRANCHES = {ast.If, ast.Try, ast.TryStar, ast.With, ast.ExceptHandler}
ASSIGNMENTS = {ast.Assign, ast.AnnAssign, ast.TypeAlias}

def walk(body, top):
    found = []
    for node in body:
        kind = type(node)
        if kind in FUNCTIONS or kind is ast.ClassDef:
            start = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            if kind is ast.ClassDef:
                found.append(entry(node.name, "class", start, node, walk(node.body, False)))
            else:
                found.append(entry(node.name, "function", start, node))
        elif kind in BRANCHES:
            for part in ("body", "handlers", "orelse", "finalbody"):
                found += walk(getattr(node, part, ()), False)
        elif top and kind in ASSIGNMENTS:
            target = node.targets[0] if kind is ast.Assign else node.target if kind is ast.AnnAssign else node.name
            if type(target) is ast.Name:
                found.append(entry(target.id, "variable", node.lineno, node))
    return found

def entry(name, kind, start, node, members=()):
    return f'{{"name":"{name}","kind":"{kind}","start":{start},"end":{node.end_lineno},"members":[{",".join(members)}]}}'

def outline(text):
    try:
        return "[" + ",".join(walk(ast.parse(text).body, True)) + "]"
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return "null"

gc.collect()
gc.disable()
`;
