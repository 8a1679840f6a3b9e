# From the project's folder:  conda env create -f environment.yml
name: quasar-lessons
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - charset-normalizer>=3.3,<4
  - ipykernel>=6.29,<8
  - ipython>=8.20,<10
  - ipywidgets>=8.1,<9
  - jupyter_core>=5.7,<6
  - jupyter_server>=2.11,<3
  - jupyterlab>=4.3.5,<5
  - markupsafe>=2.1,<4
  - matplotlib-base>=3.10,<4
  - nbformat>=5.9,<6
  - nbval>=0.11
  - numba>=0.60,<0.69
  - numpy>=2,<3
  - packaging>=23
  - psutil>=5.9,<8
  - pytest>=8
  - traitlets>=5.14,<6
  - pip
  - pip:
      # The package itself, with anywidget, the extras and the remaining test tools.
      - -e .[dev]
