// Prints what each function returns or throws.
module.exports = (...checks) => {
  for (const check of checks) {
    try {
      console.log(check());
    } catch (error) {
      console.log('threw', error.name, error.code, JSON.stringify(error.message));
    }
  }
};
