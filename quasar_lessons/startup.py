# The command names this file in PYTHONSTARTUP, so each kernel runs it as it starts.
# So does Python in a terminal, which has no get_ipython.
if "get_ipython" in globals():
    globals()["get_ipython"]().run_line_magic("load_ext", "quasar_lessons.long_output")
