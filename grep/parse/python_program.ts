/** The Python that lives in the snapshot. It hands source to `ast` to be parsed, and never runs any. */
export const PYTHON_PROGRAM = `
import ast, gc, json, warnings
warnings.simplefilter("ignore")

def walk(body, top):
    for node in body:
        kind = type(node)
        if kind in (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef):
            start = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            found = {"name": node.name, "kind": "function", "start": start, "end": node.end_lineno}
            if kind is ast.ClassDef:
                found.update(kind="class", members=list(walk(node.body, False)))
            yield found
        elif kind in (ast.If, ast.Try, ast.TryStar, ast.With, ast.ExceptHandler):
            for part in ("body", "handlers", "orelse", "finalbody"):
                yield from (found for found in walk(getattr(node, part, ()), False))
        elif top and kind in (ast.Assign, ast.AnnAssign, ast.TypeAlias):
            target = node.targets[0] if kind is ast.Assign else node.target if kind is ast.AnnAssign else node.name
            if type(target) is ast.Name:
                yield {"name": target.id, "kind": "variable", "start": node.lineno, "end": node.end_lineno}

def outline(text):
    try:
        return json.dumps(list(walk(ast.parse(text).body, True)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return "null"

outline("class A:\\n  def f(self): pass")
gc.collect()
gc.disable()
`;
