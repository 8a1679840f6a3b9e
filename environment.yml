# From the project's folder:  conda env create -f environment.yml
name: quasar-lessons
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - charset-normalizer>=3.3,<4
  - ipywidgets>=8.1,<9
  - jupyterlab>=4.2,<5
  - matplotlib-base>=3.9,<4
  - nbval>=0.11
  - numba>=0.60,<1
  - numpy>=2,<3
  - pytest>=8
  - scipy>=1.13,<2
  - tqdm>=4.66,<5
  - pip
  - pip:
      # The package itself, with anywidget, the extras and the remaining test tools.
      - -e .[dev]
