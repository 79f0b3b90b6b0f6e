"""Says how a newer JSON schema or OpenAPI document breaks an older one. An addition is no break."""

_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


class Comparison:
    """Of schemas in two documents, which their `$ref`s point into.

    What is `taken` in must all still be taken, and mean the same. What is given out must all still be there.
    """

    def __init__(self, old_document, new_document, taken):
        self.documents, self.taken, self._known = (old_document, new_document), taken, {}

    def of(self, old, new, where):
        return [f"{where}{each}" for each in self._compare(old, new)]

    def _compare(self, old, new):
        before, after = (_alternatives(*each) for each in zip((old, new), self.documents, strict=True))
        found = []
        for each in before:
            if alike := [other for other in after if self._is_alike(each, other)]:
                found += min((self._alternative(each, other) for other in alike), key=len)
            elif self.taken or each.get("type") != "null":
                found.append(f": is no longer {_described(each)}")
        if not self.taken:
            strangers = (each for each in after if not any(_is_within(each, other) for other in before))
            found += [f": can now be {_described(each)}" for each in strangers]
        return found

    def _is_alike(self, old, new):
        fits = _is_within(old, new) if self.taken else _is_within(new, old)
        return fits and (_tag(old) == _tag(new) or None in (_tag(old), _tag(new)))

    def _alternative(self, old, new):
        if not old and not new:
            return []
        if (key := (id(old), id(new))) not in self._known:
            # A schema can hold itself. Both are kept, so that their ids are not used again.
            self._known[key] = ([], old, new)
            found = [*self._values(old, new), *self._fields(old, new), *self._members(old, new)]
            self._known[key] = ([f"<{_tag(old)}>" * bool(_tag(old)) + each for each in found], old, new)
        return self._known[key][0]

    def _values(self, old, new):
        before, after = _choices(old), _choices(new)
        if before is not None and after is not None:
            yield from (f": {each!r} is no longer a choice" for each in before if each not in after)
        elif after is not None and self.taken:
            yield ": now has a fixed list of choices"
        if "format" in old and "format" not in new and not self.taken:
            yield f": is no longer a {old['format']}"
        if not self.taken:
            return
        for word in (*_FLOORS, *_CEILINGS, "pattern", "format", "multipleOf", "uniqueItems"):
            if word in new and (word not in old or not _allows_as_much(word, old[word], new[word])):
                yield f": {word} is now {new[word]!r}"

    def _fields(self, old, new):
        before, after = old.get("properties", {}), new.get("properties", {})
        was_required, is_required = set(old.get("required", ())), set(new.get("required", ()))
        for name, field in before.items():
            if name not in after:
                yield f".{name}: is gone"
                continue
            yield from self.of(field, after[name], f".{name}")
            if self.taken and "default" in field and field["default"] != after[name].get("default"):
                yield f".{name}: its default was {field['default']!r}"
            if not self.taken and name in was_required - is_required:
                yield f".{name}: can now be left out"
        if self.taken:
            yield from (f".{name}: is now required" for name in sorted(is_required - was_required))

    def _members(self, old, new):
        for word, mark in (("items", "[]"), ("additionalProperties", ".*"), ("propertyNames", " (its keys)")):
            before, after = old.get(word, True), new.get(word, True)
            if after is False and before is not False and (self.taken or "properties" not in old):
                yield f"{mark}: no others are allowed now"
            elif False not in (before, after):
                yield from self.of(*({} if each is True else each for each in (before, after)), mark)
        before, after = old.get("prefixItems", ()), new.get("prefixItems", ())
        for number, pair in enumerate(zip(before, after, strict=False)):
            yield from self.of(*pair, f"[{number}]")


def _alternatives(schema, document):
    if "$ref" in schema:
        target = document
        for part in schema["$ref"].split("/")[1:]:
            target = target[part]
        return _alternatives(target, document)
    if members := schema.get("anyOf") or schema.get("oneOf"):
        return [each for member in members for each in _alternatives(member, document)]
    return [schema]


def _is_within(narrow, wide):
    return "type" not in wide or (narrow.get("type"), wide["type"]) in ((wide["type"],) * 2, ("integer", "number"))


def _choices(schema):
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _tag(schema):
    choices = _choices(schema.get("properties", {}).get("type", {}))
    return choices[0] if choices and len(choices) == 1 else None


def _described(schema):
    return f"of type {_tag(schema)!r}" if _tag(schema) else schema.get("type", "anything")


def _allows_as_much(word, old, new):
    return new <= old if word in _FLOORS else new >= old if word in _CEILINGS else new == old


def in_shapes(old, new):
    """Each document has `shapes`: schemas, by name, of what is taken in."""
    comparison = Comparison(old, new, taken=True)
    return list(_each_kept(old["shapes"], new["shapes"], "", comparison.of))


def in_ids(old, new):
    return [f"{kind}: {each} is gone" for kind, ids in old.items() for each in ids if each not in new.get(kind, ())]


def in_openapi(old, new):
    taken, given = Comparison(old, new, taken=True), Comparison(old, new, taken=False)

    def parameter(before, after, where):
        return taken.of(*({"properties": {"value": each["schema"]}} for each in (before, after)), where)

    def content(comparison, before, after, where):
        def media(before, after, where):
            return comparison.of(*(each.get("schema", each.get("itemSchema", {})) for each in (before, after)), where)

        return _each_kept(before.get("content", {}), after.get("content", {}), f"{where} ", media)

    def operation(before, after, where):
        was, now = _parameters(before), _parameters(after)
        yield from _each_kept(was, now, f"{where} ", parameter)
        for name, each in now.items():
            if each.get("required") and not was.get(name, {}).get("required"):
                yield f"{where} {name}: is now required"
        was, now = before.get("requestBody", {}), after.get("requestBody", {})
        if now.get("required") and not was.get("required"):
            yield f"{where} body: is now required"
        yield from content(taken, was, now, f"{where} body")
        replies = before["responses"], after["responses"]
        yield from _each_kept(*replies, f"{where} reply ", lambda *each: content(given, *each))

    return list(_each_kept(_operations(old), _operations(new), "", operation))


def _each_kept(old, new, where, compare):
    for name, each in old.items():
        yield from compare(each, new[name], f"{where}{name}") if name in new else [f"{where}{name}: is gone"]


def _operations(document):
    paths = document["paths"].items()
    return {f"{method.upper()} {path}": each for path, methods in paths for method, each in methods.items()}


def _parameters(operation):
    return {f"{each['in']} {each['name']}": each for each in operation.get("parameters", ())}
