def read_chart(p):
    pass
