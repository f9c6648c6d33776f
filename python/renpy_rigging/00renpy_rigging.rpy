# Adds `rigscene NAME [with TRANSITION]`, and registers the rigs' audio channels.
# Ren'Py must read this file before any script that uses the statement, hence its name.

python early hide:
    def parse(lexer):
        quoted = lexer.string()
        words = [quoted] if quoted else [lexer.require(lexer.image_name_component, "a scene's name")]
        while not quoted and (word := lexer.image_name_component()):
            words.append(word)
        transition = lexer.require(lexer.simple_expression) if lexer.keyword("with") else None
        lexer.expect_eol()
        return " ".join(words), transition

    # The package is imported late, since a game may put it on the path at init.
    def handler(name):
        def handle(parsed):
            from renpy_rigging import _statement

            return getattr(_statement, name)(*parsed)

        return handle

    renpy.register_statement(
        "rigscene",
        parse=parse,
        execute=handler("execute"),
        predict=handler("predict"),
        lint=handler("lint"),
    )

init 999 python hide:
    import renpy_rigging._statement  # now, since Ren'Py opens no file while it predicts

    renpy_rigging.register_channels()
