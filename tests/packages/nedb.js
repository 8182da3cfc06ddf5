// An embedded database that keeps its documents in a file.
const Datastore = require('@seald-io/nedb');

async function main() {
  const db = new Datastore({ filename: 'data/planets.db' });
  await db.loadDatabaseAsync();
  await db.ensureIndexAsync({ fieldName: 'planet', unique: true });
  await db.insertAsync([
    { planet: 'Mars', moons: 2 },
    { planet: 'Earth', moons: 1 },
    { planet: 'Pluto', moons: 5 },
  ]);
  await db.insertAsync({ planet: 'Mars' }).catch((error) => console.log(error.errorType));
  console.log((await db.updateAsync({ planet: 'Earth' }, { $set: { inhabited: true } })).numAffected);
  console.log(await db.removeAsync({ moons: { $gt: 2 } }));
  await db.compactDatafileAsync();

  const reopened = new Datastore({ filename: 'data/planets.db', autoload: true });
  console.log(await reopened.findAsync({}, { _id: 0 }).sort({ planet: 1 }));
}
main();
