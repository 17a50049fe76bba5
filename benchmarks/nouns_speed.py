"""Our logistic model trees against WEKA's, and a lexicon of a million nouns. Needs LEXSEM_DATA.

WEKA needs a JDK and its jar: Debian's package `weka`, or the path in WEKA_JAR.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from measure import BIN, measure, row, table
from nouns_runs import main

import lexsem
from lexsem.learn.folds import splits
from lexsem.learn.lmt import LogisticModelTree
from lexsem.nouns.labels import initial_labels
from lexsem.nouns.paper.method import PaperMethod
from lexsem.nouns.tables import NounTables
from lexsem.nouns.tasks import Task
from lexsem.store.output import open_output, write_part

# One JVM for all folds, timed on its own thread, so start-up and garbage collection do not count.
DRIVER = """
import weka.core.Instances;
public class Driver {
    static Instances read(String path) throws Exception {
        Instances rows = new Instances(new java.io.FileReader(path));
        rows.setClassIndex(rows.numAttributes() - 1);
        return rows;
    }
    public static void main(String[] folds) throws Exception {
        var clock = java.lang.management.ManagementFactory.getThreadMXBean();
        for (String fold : folds) {
            Instances train = read(fold + ".train"), test = read(fold + ".test");
            long began = clock.getCurrentThreadCpuTime();
            var tree = new weka.classifiers.trees.LMT();
            tree.buildClassifier(train);
            int right = 0;
            for (int at = 0; at < test.numInstances(); at++)
                if (tree.classifyInstance(test.instance(at)) == test.instance(at).classValue())
                    right++;
            System.out.println(right + " " + (clock.getCurrentThreadCpuTime() - began) / 1e9);
        }
    }
}
"""


def write_arff(path, x, y):
    columns = "".join(f"@attribute x{at} numeric\n" for at in range(x.shape[1]))
    header = f"@relation nouns\n{columns}@attribute member {{0,1}}\n@data"
    np.savetxt(path, np.column_stack([x, y]), "%.17g", ",", header=header, comments="")


def weka(runs):
    jar = os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar")
    if not Path(jar).exists():
        return print(f"\nSkipped WEKA: there is no {jar}. Set WEKA_JAR.", file=sys.stderr)
    corpus, settings = (
        NounTables(runs.tables()),
        lexsem.NounSettings(runs.gold("any"), method="paper"),
    )
    classes = initial_labels(corpus, settings, any_plural=False).values()
    tasks = [Task.of_labels(corpus, labels, 10, 0) for labels in classes]
    method, ours, folds = PaperMethod.of_tables(corpus, 0), [], []
    with tempfile.TemporaryDirectory() as folder:
        for task in tasks:
            x, y = method.features(method.read(corpus, task.rows)), task.member
            x = x[:, method.cues(task.name) | method.unmarked]
            LogisticModelTree().fit(x[::4], y[::4])  # loads the kernels
            for train, test in splits(task.folds(10, 0)):
                folds.append(f"{folder}/{len(folds)}")
                write_arff(f"{folds[-1]}.train", x[train], y[train])
                write_arff(f"{folds[-1]}.test", x[test], y[test])
                began = time.process_time()
                found = LogisticModelTree().fit(x[train], y[train]).predict(x[test])
                ours.append([np.sum(found == y[test]), time.process_time() - began])
        Path(folder, "Driver.java").write_text(DRIVER)
        command = ["java", "-XX:+UseSerialGC", "-cp", jar, f"{folder}/Driver.java", *folds]
        theirs = np.loadtxt(subprocess.check_output(command, text=True).splitlines())
    # Trees x classes x (accuracy, seconds).
    sums = np.array([ours, theirs]).reshape(2, len(tasks), 10, 2).sum(2)
    sums[:, :, 0] /= [len(task.rows) / 100 for task in tasks]
    table("Class", "Our accuracy", "WEKA's", "Our CPU seconds", "WEKA's", "Times as fast")
    names, rows = [task.name for task in tasks], sums.transpose(1, 2, 0)
    for name, (accuracy, seconds) in zip([*names, "Mean"], [*rows, rows.mean(0)], strict=True):
        row(name, *accuracy, *seconds, seconds[1] / seconds[0])


def enlarge(source, folder, copies, below):
    """The tables, with renamed copies of each noun that was seen fewer than `below` times."""
    run, names = lexsem.open_run(source), ("nouns", "counts", "means", "collocates")
    rare = run.table("nouns", filter=pc.field("freq") < below)["noun"]
    steps = {}
    with open_output(folder, names) as output:
        for name in names:
            whole = run.table(name)
            files = [write_part(output.staging, 0, whole.schema, [whole])]
            if name != "means":
                part = whole.filter(pc.is_in(whole["noun"], rare))
                for copy in range(1, copies + 1):
                    renamed = pc.binary_join_element_wise(pa.scalar(str(copy)), part["noun"], "")
                    pieces = [part.set_column(0, "noun", renamed)]
                    files.append(write_part(output.staging, copy, whole.schema, pieces))
            _, tables = steps.setdefault(run.manifest.tables[name].step, (run.step(name), {}))
            tables[name] = output.move_in(name, files)
        output.commit(steps)


def million(runs):
    tables = runs.tables(collocates=True)
    freq = NounTables(tables).freq
    table("Tables", "Nouns", "Collocate rows", "Command", "Seconds", "Peak GB")

    def timed(label, folder, command, *options):
        run = lexsem.open_run(folder)
        sizes = (f"{run.table(name, []).num_rows:,}" for name in ("nouns", "collocates"))
        found = measure(BIN / "lexsem", "nouns", *command.split(), "--tables", folder, *options)
        row(label, *sizes, f"`{command}`", found.seconds, found.gigabytes)

    with tempfile.TemporaryDirectory(dir=runs.output) as scratch:
        gold, model = ("--gold", runs.gold("any")), Path(scratch, "model")
        predict = ("predict", "--model", model, "--output", Path(scratch, "lexicon"))
        timed("Whole corpus", tables, "evaluate", *gold, "--output", Path(scratch, "scores"))
        timed("Whole corpus", tables, "train", *gold, "--output", model)
        timed("Whole corpus", tables, *predict)
        for label, below in (("Nouns seen under 50 times, copied", 50), ("All copied", 10**9)):
            folder = Path(scratch, str(below))
            enlarge(tables, folder, -((len(freq) - 10**6) // np.sum(freq < below)), below)
            timed(label, folder, *predict)


if __name__ == "__main__":
    main(__doc__, {"weka": weka, "million": million})
