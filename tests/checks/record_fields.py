"""A mypy plugin. Where a record's fields are named in keywords or strings, the record must have them."""

from functools import partial

from mypy.nodes import DictExpr, StrExpr
from mypy.plugin import Plugin
from mypy.types import FunctionLike, Instance, TypeType, TypeVarType, get_proper_type

TURN, STATE = "rules.core.engine.turn.Turn", "rules.core.ledger.state.State"
PASSED_ON = {
    "rules.necromunda.battle.crews.update_crew": "rules.necromunda.battle.crews.Crew",
    "rules.necromunda.fighters.totals.update_statement": "rules.necromunda.fighters.totals.Statement",
    "rules.territories.pool.put_in_play": "rules.territories.territories.Territory",
    "rules.entara.characters.chronicle": "rules.entara.wounds.Chapter",
}
"""Functions that pass their further keywords on to one kind of record."""


def _class_of(given):
    """Of a record, or of a class of records."""
    match given := get_proper_type(given):
        case Instance():
            return given.type
        case TypeType():
            return _class_of(given.item)
        case TypeVarType():
            return _class_of(given.upper_bound)
        case FunctionLike() if given.is_type_obj():
            return given.type_object()
    return None


def _check(context, record, names):
    for name in filter(None, names) if record else ():
        if record.get(name) is None:
            context.api.fail(f'"{record.name}" has no field "{name}"', context.context)
    return context.default_return_type


def _strings(expressions):
    return [expression.value for expression in expressions if isinstance(expression, StrExpr)]


def _keywords(context):
    return _check(context, _class_of(context.arg_types[0][0]), context.arg_names[-1])


def _second_argument(context):
    return _check(context, _class_of(context.arg_types[0][0]), _strings(context.args[1]))


def _update(context):
    written = (given for given in context.args[0] if isinstance(given, DictExpr))
    return _check(context, _class_of(context.type), _strings(key for d in written for key, _ in d.items))


class RecordFields(Plugin):
    def get_method_hook(self, fullname):
        if fullname.endswith(".model_copy"):
            return _update
        hooks = {
            f"{TURN}.set": _keywords,
            f"{TURN}.count": _second_argument,
            f"{STATE}.where": _second_argument,
            f"{STATE}.matching": _keywords,
        }
        return hooks.get(fullname)

    def get_function_hook(self, fullname):
        return partial(self._passed_on, PASSED_ON[fullname]) if fullname in PASSED_ON else None

    def _passed_on(self, record, context):
        return _check(context, self.lookup_fully_qualified(record).node, context.arg_names[-1])


def plugin(version):
    return RecordFields
