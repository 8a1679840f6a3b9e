"""The quasar-lessons command: launching, updating, and the class report.

launch, presenting      the command itself, and the demo's server
lecture.js, .css        the demo's page
long_output, startup    cutting off a cell that prints without end
editions, copies        what there is to hand out, and a student's folder of copies
originals               how a copy remembers what it began as. released.json holds older releases
cells, names, merge     knowing a cell again, and carrying work into a new edition
handed_in, students     reading a class's files, and telling whose each is
verdicts, report        what the checks saved, and which of it counts
gradebook               the report's tables and its summary
"""
