"""The package's declarations are those of the C headers."""

import ctypes
import re
import subprocess
from pathlib import Path

from pliant import _library, _structs, _values

INCLUDE = Path(__file__).resolve().parents[2] / "include"
FUNCTIONS, TYPES = (
    re.sub(r"//.*", "", (INCLUDE / "pliant" / name).read_text())
    for name in ("player.h", "player_types.h")
)
STRUCTS = {
    f"Pliant{name}": value
    for name, value in vars(_structs).items()
    if isinstance(value, type) and value.__module__ == _structs.__name__
}
SIMPLE = {
    "void": None,
    "int": ctypes.c_int,
    "float": ctypes.c_float,
    "double": ctypes.c_double,
    "size_t": ctypes.c_size_t,
    "uint8_t": ctypes.c_uint8,
    "uint32_t": ctypes.c_uint32,
    "char*": ctypes.c_char_p,
    "void*": ctypes.c_void_p,
    "PliantRig*": ctypes.c_void_p,
    "PliantActor*": ctypes.c_void_p,
    "PliantCrowd*": ctypes.c_void_p,
    "PliantVoice*": ctypes.c_void_p,
} | dict.fromkeys(re.findall(r"typedef int (\w+);", TYPES), ctypes.c_int)


def ctype_of(declared):
    declared = re.sub(r" ?const ?", "", declared).strip()
    known = SIMPLE | STRUCTS
    return known[declared] if declared in known else ctypes.POINTER(ctype_of(declared[:-1]))


def test_every_function_has_its_signature():
    declared = {}
    for result, name, listed in re.findall(
        r"PLIANT_API ([\w *]+) (pliant_\w+)\((.*?)\);", FUNCTIONS, re.S
    ):
        if "PliantScheduler" in listed:
            continue  # Python has no threads to lend
        parameters = [] if listed == "void" else [it.rsplit(" ", 1)[0] for it in listed.split(",")]
        declared[name] = tuple(map(ctype_of, [result, *parameters]))
    assert declared == _library.SIGNATURES


def test_the_package_calls_every_function():
    source = "".join(path.read_text() for path in Path(_library.__file__).parent.glob("*.py"))
    assert set(re.findall(r"\.(pliant_\w+)", source)) == set(_library.SIGNATURES)


def test_every_struct_has_its_fields():
    declared = dict(re.findall(r"typedef struct (\w+) \{(.*?)\}", TYPES, re.S))
    assert declared.keys() == STRUCTS.keys()
    for name, body in declared.items():
        fields = [
            (field, ctype_of(kind))
            for kind, names in re.findall(r"([\w *]+?) (\w+(?:, \w+)*);", body)
            for field in names.split(", ")
        ]
        assert [field for field, _ in fields] == [field for field, _ in STRUCTS[name]._fields_]
        for (field, wanted), (_, found) in zip(fields, STRUCTS[name]._fields_, strict=True):
            is_address = found is ctypes.c_void_p and issubclass(wanted, ctypes._Pointer)
            assert found is wanted or is_address, (name, field)


def test_the_compiler_agrees_on_layouts_and_enumerations():
    claims = [f"sizeof({name}) == {ctypes.sizeof(struct)}" for name, struct in STRUCTS.items()]
    for name, struct in STRUCTS.items():
        for field, _ in struct._fields_:
            claims.append(f"offsetof({name}, {field}) == {getattr(struct, field).offset}")

    numbers = {
        f"PLIANT_{name}": getattr(_library, name)
        for name in ("OK", "NULL_ARGUMENT", "BAD_FILE", "OUT_OF_MEMORY")
    }
    for prefix, names in {
        "": _values.KINDS,
        "PROPERTY_": _values.PROPERTIES,
        "PARAMETER_": _values.PARAMETER_TYPES,
        "EVENT_": _values.EVENT_KINDS,
        "BLEND_": _values.BLENDS,
        "LOOP_": ["repeat" if name == "loop" else name for name in _values.LOOPS],
    }.items():
        numbers |= {f"PLIANT_{prefix}{name.upper()}": i for i, name in enumerate(names)}
    numbers["PLIANT_MAX_MIP_LEVEL"] = _values.MAX_MIP_LEVEL
    # The default options bring the one number that the package doesn't name.
    declared = set(re.findall(r"PLIANT_\w+", "".join(re.findall(r"enum \{.*?\}", TYPES, re.S))))
    assert declared - {"PLIANT_LOOP_OF_CLIP"} == numbers.keys()
    claims += [f"{name} == {number}" for name, number in numbers.items()]

    source = "#include <pliant/player.h>\n" + "".join(f"static_assert({it});\n" for it in claims)
    command = ["g++", "-fsyntax-only", f"-I{INCLUDE}", "-xc++", "-"]
    result = subprocess.run(command, input=source, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
